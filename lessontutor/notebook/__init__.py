"""All of the tutor that touches IPython. `kernel.set_up` attaches it to a kernel."""

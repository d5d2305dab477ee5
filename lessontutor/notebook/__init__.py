"""All of the tutor that touches IPython. `kernel.attach` attaches it to a kernel."""

"""The live notebooks: the course on JupyterLite, in a folder of the reading edition."""

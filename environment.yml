# The course for conda, mamba and Binder. Run this from the top of the repository:
#   conda env create -f environment.yml
name: chesslessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9
  - chess>=1.11
  - filelock>=3.15
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2,<5
  - lazy-loader>=0.4
  - matplotlib-base>=3.9  # Plain matplotlib would bring Qt with it.
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=1.26
  - pillow>=10
  - platformdirs>=4
  - pytest-xdist>=3.6
  - requests>=2.33
  - tqdm>=4.66
  - pip
  - pip:
      - chardet>=7.7
      - componentize-py>=0.25.1,<0.26
      - wasmtime>=51
      - -e .

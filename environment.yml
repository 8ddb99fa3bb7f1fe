name: featurebook
channels:
  - conda-forge
dependencies:
  - python=3.11
  # The book
  - quarto=1.9.38
  - jupyter=1.1.1
  - ipykernel=7.2.0  # later ones warn about encryption at every start
  - matplotlib-base=3.11.2
  - seaborn=0.13.2
  - bokeh=3.9.2
  - font-ttf-noto-cjk=2.004
  # The study
  - numpy=2.3.5
  - pandas=3.0.6
  - scipy=1.17.1
  - numba=0.63.1
  - scikit-learn=1.9.1
  - pycatch22=0.4.5  # 1.0 redefines most of the features
  - pytorch-cpu=2.13.0
  - joblib=1.6.0
  - beautifulsoup4=4.15.0  # decodes text
  - python-calamine=0.6.1
  - requests=2.34.2
  - urllib3=2.8.0
  - psutil
  - pyarrow=25.0.0
  - tqdm=4.70.1
  # Tests and checks
  - statsmodels=0.15.0
  - pytest=9.1.1
  - openpyxl=3.1.5
  - ruff=0.16.9
  - mypy=2.3.0
  - actionlint=1.7.12
  - distributed=2026.8.0
  - hatchling=1.32.4
  - pip
  - pip:
      - aeon==1.6.0
      - scikit-learn-intelex==2026.2.0; platform_machine in "x86_64 AMD64" and sys_platform != "darwin"
      - playwright==1.66.1
      - --editable .

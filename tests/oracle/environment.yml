# Real Kats, the oracle for the tests and the baseline for benchmarks/features.py.
# Its declared dependencies (pystan, fbprophet) no longer build and the features need none, so:
#   micromamba create -y -p ~/kats -f tests/oracle/environment.yml
#   ~/kats/bin/pip install --no-deps kats==0.2.0 seaborn==0.11.2
channels:
  - conda-forge
dependencies:
  - python=3.8
  - numpy=1.21.6
  - pandas=1.3.5
  - scipy=1.7.3
  - statsmodels=0.12.2
  - numba=0.57.1
  - packaging=21.3
  - scikit-learn=1.3.0
  - matplotlib-base=3.7.2
  - attrs=24.2.0
  - deprecated=1.2.15
  - python-dateutil=2.9.0
  - pip=24.3.1

"""Steps of the build, run by setup.py."""

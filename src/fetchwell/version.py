__version__ = "0.1.0"
USER_AGENT = f"fetchwell/{__version__}"

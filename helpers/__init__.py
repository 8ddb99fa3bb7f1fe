"""The code behind the featurebook chapters and command line."""

"""From a study's stored predictions to the tables that the chapters discuss. Nothing is fitted."""

"""The class that fills the demo's console: made-up students and a scripted model, run through the real flows."""

"""The flow engine, the tutor's flow, and the turns that workers run through it."""

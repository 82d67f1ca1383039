"""The student's pages for unit checks and the survey. They are plain forms, and add nothing to the chat's download."""

"""Scripts that run only inside the sandbox, where this folder is all they see of the project. Never import them."""

"""The practice part of the tutor's flow. No node here calls a chat model."""

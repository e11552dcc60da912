"""The combat actor's thinking. It reads the world's view, keeps state of its own, and proposes."""

"""The neural network that values each call: its inputs, its layers and its trained weights."""

"""What the nets are told. Each input is a row of weights and a number to multiply it by."""

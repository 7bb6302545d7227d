"""What was asked: the parameters, the prices that go with them, and the curves that they select."""

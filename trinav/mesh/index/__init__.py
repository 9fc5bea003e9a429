"""What is worked out in advance to make exact searches faster."""

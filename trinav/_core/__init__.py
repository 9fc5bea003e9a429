"""What every other package uses: flat arrays, a heap, steppers and argument checks."""

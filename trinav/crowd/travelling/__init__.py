"""Travelling: takes an agent of an atlas from map to map, one leg at a time, whatever its way of moving."""

"""Scenarios, forces and deployment."""

"""Gamma Guild, designed by Jacob Haydel: twelve quests in twelve days."""

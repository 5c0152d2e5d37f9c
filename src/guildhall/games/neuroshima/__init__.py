"""Neuroshima Hex with the Merchants Guild, designed by Michał Oracz."""

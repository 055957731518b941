"""Representational similarity analysis: do two sets of distances between words agree?"""

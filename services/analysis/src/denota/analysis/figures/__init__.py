"""Figures for a journal's page, as SVG with live text and as PDF."""

"""A study's findings as one HTML page, with each table as CSV and each figure as SVG."""

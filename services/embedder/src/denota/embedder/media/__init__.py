"""Bytes into pixels and samples."""

"""Multimodal spaces from a linguistic and a perceptual one."""

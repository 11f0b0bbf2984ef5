"""Decoding pictures and PDF pages, warping them, and telling ink from paper."""

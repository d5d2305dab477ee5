"""Figures. Each is described as outlines, which matplotlib paints, or else a browser's canvas."""

"""Byte kernels. docs/architecture.md explains how they run both compiled and uncompiled."""

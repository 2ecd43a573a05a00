"""Threads, processes, files and shared tasks, with nothing particular to the web in them."""

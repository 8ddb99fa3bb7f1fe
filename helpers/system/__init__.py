"""What any program needs from its machine: safe writes, worker processes and late imports."""

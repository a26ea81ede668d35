"""The engines that this site has: which it offers, and installing more."""

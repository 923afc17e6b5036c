"""Long runs: the chapters' experiments at a size that outlasts a sitting, recorded once."""

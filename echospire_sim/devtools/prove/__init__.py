"""`prove`: plant known answers, and measure how often the statistics find them."""

"""The verifier's worked steps in words, English or Chinese, for any page that shows them."""

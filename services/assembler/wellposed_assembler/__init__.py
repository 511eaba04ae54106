"""The assembler: keeps certified pools, and makes papers from them."""

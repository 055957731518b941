"""How an adjective's vector and a noun's make a phrase's."""

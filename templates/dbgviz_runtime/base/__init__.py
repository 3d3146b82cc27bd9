"""What every layer needs: damage, limits, text, and protobuf's wire format without a schema."""

"""What a step ran: its calls, their programs and their effects."""

"""Read logs, traces, chats and skills, and write skills and advice as text. Nothing here stores anything."""

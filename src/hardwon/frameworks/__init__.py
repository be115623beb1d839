"""What `hardwon.langchain`, `hardwon.openai_agents` and `hardwon.pydantic_ai` share. It runs in the agent's process."""

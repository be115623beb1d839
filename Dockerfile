# Untested: this image has never been built.
FROM python:3.12-slim

RUN apt-get update && apt-get install --yes --no-install-recommends git openssh-client && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/hardwon
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir '.[all]' && useradd --create-home hardwon && install --directory --owner hardwon /data

USER hardwon
ENV MEM_HOME=/data/store MEM_MODEL_CACHE=/data/models
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["mem"]
CMD ["serve", "--host", "0.0.0.0"]

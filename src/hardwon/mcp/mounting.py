"""Add it to the service."""

from fastapi import FastAPI

from hardwon.service import Service


def mount(app: FastAPI, service: Service) -> None:
    pass

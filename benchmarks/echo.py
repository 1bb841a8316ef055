"""The baseline: the least that a FastAPI route with a JSON body can do."""

from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Message(BaseModel):
    category: str


@app.post("/echo")
async def echo(message: Message) -> Message:
    return message

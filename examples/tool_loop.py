"""A tool loop of one's own, with memory: a brief first, the known fix with each failure, and the run stored at the end.

`model` is any function from the transcript so far to the next shell command, or to None when the task is done. Here it
is a person:

    python examples/tool_loop.py "Publish the branch"
"""

import subprocess
import sys

from hardwon import Memory


def work_on(task, model, memory):
    transcript = [{"role": "user", "text": task}]
    if brief := memory.brief(task).text:
        transcript.append({"role": "system", "text": brief})

    while command := model(transcript):
        done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        transcript.append(
            {"role": "tool_result", "command": command, "text": done.stdout, "exit_code": done.returncode}
        )
        if done.returncode and done.stdout.strip():
            known = memory.context(done.stdout, command=command)
            if advice := known.tier_1 or known.tier_2 or known.tier_3:
                transcript.append({"role": "system", "text": advice})

    # Recalled text is recognised, and is not learned a second time.
    memory.ingest(transcript, source="transcript:tool-loop")


def person(transcript):
    for record in transcript[-2:]:
        print(record["text"])
    return input("$ ")


if __name__ == "__main__":
    with Memory(project="example") as memory:
        work_on(sys.argv[1], person, memory)

// Hardwon's hooks. `mem hooks install --agent opencode` writes this file anew, and `uninstall` deletes it.
import { execFile } from "node:child_process"

const TOOLS = ["bash", "edit", "multiedit", "write", "apply_patch"]

export const Hardwon = async ({ client, directory }) => {
  const started = new Set()
  let lastEvent

  // Whatever goes wrong, the answer is empty and the agent goes on.
  const send = (name, session, fields) =>
    new Promise((resolve) => {
      const child = execFile("/bin/sh", ["-c", COMMAND], { timeout: TIMEOUT }, (_, printed) => resolve(printed))
      child.stdin.on("error", () => {})
      child.stdin.end(JSON.stringify({ hook_event_name: name, session_id: session, cwd: directory, ...fields }))
    })
      .then((printed) => JSON.parse(printed))
      .catch(() => ({}))

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const isNew = !started.has(sessionID)
      started.add(sessionID)
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\n")
      const replies = [isNew ? await send("SessionStart", sessionID) : {}, await send("chat.message", sessionID, { prompt })]
      const text = replies.flatMap((reply) => reply.context ?? []).join("\n")
      // Parts are sorted by their ids, and a synthetic one is not shown as the person's.
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}h`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
      const notice = replies.find((reply) => reply.message)?.message
      if (notice) client.tui.showToast({ body: { message: notice, variant: "info" } }).catch(() => {})
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (tool !== "bash") return
      const { stop } = await send("tool.execute.before", sessionID, { tool, args })
      if (stop) throw new Error(stop)
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!TOOLS.includes(tool)) return
      const fields = { tool, args, output: result.output, exit: result.metadata?.exit }
      const { context } = await send("tool.execute.after", sessionID, fields)
      if (context) result.output += `\n\n${context}`
    },

    event: async ({ event }) => {
      if (event.type === "session.idle" || event.type === "session.compacted") {
        lastEvent = send(event.type, event.properties.sessionID)
      }
    },

    dispose: async () => {
      await lastEvent
    },
  }
}

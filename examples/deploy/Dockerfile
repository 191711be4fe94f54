# An example that the project's tests neither build nor run.
# Build it with the MCP skill's folder as the context:
#   docker build -f examples/deploy/Dockerfile -t petstore-mcp dist/skills/mcp/petstore
FROM node:22-slim
WORKDIR /skill
# Only these two, so that an auth.yaml never enters the image.
COPY .x-cli/ir.json .x-cli/
COPY scripts/x-cli-*.mjs scripts/
USER 1000
EXPOSE 8080
ENTRYPOINT ["node", "scripts/x-cli-serve.mjs", "--mcp", "--http", "0.0.0.0:8080", "--no-watch"]

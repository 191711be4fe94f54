tools:
  - name: node_version
    description: Print the version of Node.js on this machine
    command: node
    subcommand: [--print, "JSON.stringify({ version: process.version })"]
    output: json
    read_only: true

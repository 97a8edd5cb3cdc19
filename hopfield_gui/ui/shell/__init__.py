"""Around the workspaces: appearance, presenting and help."""

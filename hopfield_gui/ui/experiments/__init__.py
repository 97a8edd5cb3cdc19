"""The Experiments workspace, and the figure that the command line also draws."""

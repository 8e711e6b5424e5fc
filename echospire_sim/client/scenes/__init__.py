"""What each moment of a run looks like. A scene is built from the view and the content, and holds no rule."""

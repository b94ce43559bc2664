"""The sewing box: colours, fabrics and sprites, and the canvas that they are pasted on."""

bqworth_layer(core fmt::fmt)

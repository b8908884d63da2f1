// NV_IF_TARGET and its kin.

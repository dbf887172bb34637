#pragma once

int heavy();
int light_one();
int light_two();

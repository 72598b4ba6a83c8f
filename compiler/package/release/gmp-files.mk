# The files of GMP that rulec reaches.
GMP_FILES += assert errno memory mp_minv_tab mp_set_fns primesieve tal-reent
GMP_FILES += $(addprefix mpf/,get_str set_si)
GMP_FILES += $(addprefix mpn/generic/,add add_1 add_n addmul_1 bdiv_dbm1c bdiv_q bdiv_q_1 binvert cmp com \
  comb_tables compute_powtab dcpi1_bdiv_q dcpi1_bdiv_qr dcpi1_div_q dcpi1_div_qr dcpi1_divappr_q div_q dive_1 divexact \
  divis divrem_1 divrem_2 gcd gcd_1 gcd_11 gcd_22 gcd_subdiv_step get_d get_str hgcd hgcd2 hgcd_appr hgcd_matrix \
  hgcd_reduce hgcd_step invertappr lshift lshiftc matrix22_mul matrix22_mul1_inverse_vector mod_1 mod_1_1 mod_1_2 \
  mod_1_4 mode1o mu_bdiv_q mu_bdiv_qr mu_div_q mu_div_qr mu_divappr_q mul mul_1 mul_basecase mul_fft mul_n \
  mullo_basecase mullo_n mulmod_bnm1 neg nussbaumer_mul popham pre_divrem_1 rshift sbpi1_bdiv_q sbpi1_bdiv_qr \
  sbpi1_div_q sbpi1_div_qr sbpi1_divappr_q sqr sqr_basecase sqrmod_bnm1 sqrtrem sub sub_1 sub_n submul_1 tdiv_qr \
  toom22_mul toom2_sqr toom32_mul toom33_mul toom3_sqr toom42_mul toom43_mul toom44_mul toom4_sqr toom53_mul \
  toom63_mul toom6_sqr toom6h_mul toom8_sqr toom8h_mul toom_couple_handling toom_eval_dgr3_pm1 toom_eval_dgr3_pm2 \
  toom_eval_pm1 toom_eval_pm2 toom_eval_pm2exp toom_eval_pm2rexp toom_interpolate_12pts toom_interpolate_16pts \
  toom_interpolate_5pts toom_interpolate_6pts toom_interpolate_7pts toom_interpolate_8pts zero_p)
GMP_FILES += $(addprefix mpq/,abs aors canonicalize clear clears cmp div get_d get_str init inits mul neg set \
  set_den set_num set_si set_ui set_z)
GMP_FILES += $(addprefix mpz/,abs add aorsmul aorsmul_i bin_uiui cfdiv_q_2exp clear clears cmp cmp_ui dive_ui \
  divegcd divexact divis export fdiv_q fdiv_qr gcd get_str get_ui import init inits iset iset_ui lcm limbs_finish \
  limbs_read limbs_write mul mul_2exp mul_ui n_pow_ui neg pow_ui prodlimbs realloc roinit_n set set_si set_ui size \
  sizeinbase sqrt sub sub_ui swap tdiv_q_2exp tdiv_qr ui_pow_ui)
GMP_FILES += $(addprefix printf/,doprnt doprntf doprnti snprintf snprntffuns)
